/* Stands in for direct.h and io.h. */
#pragma once
#include <sys/stat.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
int _mkdir(const char *name);
/* Windows' mkdir takes only the name. */
#define mkdir(name, ...) _mkdir(name)
#define _rmdir rmdir
#define _chdir chdir
#define _getcwd getcwd
#define _setmode(file, mode) 0
