/** Functions of the C and POSIX libraries that projects often supply themselves where a platform lacks them. */
export const LIBRARY_NAMES: ReadonlySet<string> = new Set(
  `abort accept asprintf assert atoi basename bind calloc clock_gettime close connect dirname errno error exit fclose
   fnmatch fopen fprintf fread free fstat fsync fwrite getaddrinfo getdelim getenv getline getopt getopt_long getpid
   gettimeofday gmtime_r inet_ntop inet_pton ioctl isalnum isalpha isatty isdigit isnan isinf isspace kill link listen
   localtime_r log lseek malloc memchr memcmp memcpy memmem memmove memrchr memset mkdir mkdtemp mkstemp mmap munmap
   offsetof open optarg opterr optind optopt pipe poll pread printf pwrite qsort rand read realloc reallocarray realpath
   recv remove rename select send setenv shutdown signal sleep snprintf socket socketpair sprintf stat stpcpy
   strcasecmp strcasestr strcat strchr strcmp strcpy strdup strerror strftime strlcat strlcpy strlen strncasecmp strncmp
   strncpy strndup strnlen strptime strrchr strsep strstr strtod strtok_r strtol strtoll strtoul strtoull time timegm
   tolower toupper unlink unsetenv usleep va_copy vasprintf vsnprintf wait write`.split(/\s+/),
);

/** `<errno.h>` is the system's, unless the repository puts its own at the top of an `include` folder. */
export const SYSTEM_HEADER =
  /^(?:assert|ctype|dirent|err|errno|error|fcntl|getopt|glob|io|limits|locale|math|memory|poll|process|pthread|pwd|regex|sched|search|semaphore|setjmp|signal|std[a-z]+|strings?|syslog|termios|threads|time|unistd|utime|windows)\.h$/;
