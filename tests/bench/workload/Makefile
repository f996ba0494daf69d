# The project that ../builds.sh builds. DIRECTIONS sets how heavy each kernel is.
SOURCES ?= $(sort $(wildcard *.cpp))
DIRECTIONS ?= 30
OBJECTS = $(SOURCES:.cpp=.o)

ensemble: $(OBJECTS)
	$(CXX) -O2 $(SYCL_FLAGS) $(SYCL_LINK_FLAGS) $(OBJECTS) -o $@

%.o: %.cpp
	$(LAUNCHER) $(CXX) -O2 $(SYCL_FLAGS) -DDIRECTIONS=$(DIRECTIONS) -MMD -c $< -o $@

-include $(OBJECTS:.o=.d)
