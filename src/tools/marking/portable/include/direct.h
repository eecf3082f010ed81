/* Stands in for direct.h and io.h. */
#pragma once
#include <sys/stat.h>
#include <unistd.h>

#define _rmdir rmdir
#define _chdir chdir
#define _getcwd getcwd
#define _setmode(file, mode) 0
