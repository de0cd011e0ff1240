/** The exit statuses of every command. */
export const EXIT = {
  done: 0,
  /** Some of the work failed, or all of it. */
  failed: 1,
  /** The command line is wrong, and nothing was done. */
  usage: 2,
} as const;
