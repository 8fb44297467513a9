// Package sandbox confines a program on Linux, with namespaces and Landlock, or with whichever of them the kernel has.
// Without namespaces, a seccomp filter keeps it from the network and from the user's sockets.
//
// Go cannot run code between fork and exec. So the server starts its own binary as a launcher, in the new namespaces,
// and that confines itself and then starts the program.
package sandbox
