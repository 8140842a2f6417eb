import { join } from "node:path";

/** Everything that one benchmark keeps. All paths are absolute. */
export interface Home {
  dir: string;
  configFile: string;
  secretsFile: string;
  storeFile: string;
  lockFile: string;
  socketFile: string;
  /** Names the service that last ran the home. */
  serviceFile: string;
  logsDir: string;
  /** Copies of the store, taken before a migration. */
  backupsDir: string;
  /** Says when the last backup was taken. It is not in the store, since a backup only reads that. */
  lastBackupFile: string;
  /** The running engine's own copies of the programs that it starts. */
  programsDir: string;
  /** What makes exports quicker, and the files that `preview` serves. It can be removed at any time. */
  cacheDir: string;
}

export function homeAt(dir: string): Home {
  return {
    dir,
    configFile: join(dir, "pitboss.toml"),
    secretsFile: join(dir, "secrets.env"),
    storeFile: join(dir, "pitboss.db"),
    lockFile: join(dir, "engine.lock"),
    socketFile: join(dir, "engine.sock"),
    serviceFile: join(dir, "service.json"),
    logsDir: join(dir, "logs"),
    backupsDir: join(dir, "backups"),
    lastBackupFile: join(dir, "last-backup.json"),
    programsDir: join(dir, "programs"),
    cacheDir: join(dir, "cache"),
  };
}
