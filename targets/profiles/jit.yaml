description: Any Intel GPU or CPU, compiled when the program starts; needs no AOT tool
targets: [spir64]
