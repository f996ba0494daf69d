a.o b\ c.o: a.cpp x\ y.h \
  z$$\#.h /t\ m/p.h
x\ y.h:

/t\ m/p.h:
