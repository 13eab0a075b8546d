/* Ctrl-C and its kin end the program with status 128 + the signal. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

/* From here on, a signal ends the program at once, and a failed write is an error instead of a signal. */
void catch_signals(void);

/* From here on, a signal is only noted, for work that has something to clean up. */
void defer_signals(void);

/* The signal that was noted, or 0. */
int noted_signal(void);

#endif
