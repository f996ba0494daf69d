# Built-in rules only, so $(CC) does the link.
VPATH = ../common
CFLAGS = -std=c11
CPPFLAGS = -MMD

main: main.o square.o

-include *.d
