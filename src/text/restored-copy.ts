export const takeOverWords =
  "If the original home is gone for good, run `pitboss restore --take-over`. If its site has published anything since the backup, restore again into an empty home with --catch-up.";
