type Fields = Record<string, unknown>;

/** The part of pino that the engine uses. */
export interface Log {
  info(fields: Fields, message: string): void;
  warn(fields: Fields, message: string): void;
  error(fields: Fields, message: string): void;
}
