# The project that ../builds.sh builds. STEPS sets how heavy each kernel is.
SOURCES ?= $(sort $(wildcard *.cpp))
STEPS ?= 34
OBJECTS = $(SOURCES:.cpp=.o)

ensemble: $(OBJECTS)
	$(CXX) -O2 $(SYCL_FLAGS) $(SYCL_LINK_FLAGS) $(OBJECTS) -o $@

%.o: %.cpp
	$(LAUNCHER) $(CXX) -O2 $(SYCL_FLAGS) -DSTEPS=$(STEPS) -MMD -c $< -o $@

-include $(OBJECTS:.o=.d)
