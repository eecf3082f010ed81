/* The files of this folder are joined into one, with this first, and linked into each program
   outside Windows. They avoid library functions such as read and stat, since a student may have
   given those names to something else. */
#define _GNU_SOURCE
#include <ctype.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

/* A student's own function of the same name wins over a weak one. */
#define WEAK __attribute__((weak))

/* The C library's own version of a function that is replaced here. */
#define ORIGINAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static int is_being_marked(void) { return getenv("QIPAN_MARKING") != NULL; }
