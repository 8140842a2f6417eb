/** How often a running engine checks the files in its home. */
export const homeCheckMs = 500;

/** The subject of the incident that is open while one of them is lost. */
export const homeFilesSubject = "home-files";

/** A file of the home that the running engine can make again. */
export interface Repairable {
  /** As the operator sees it in the home. */
  name: string;
  isIntact(): boolean;
  repair(): void | Promise<void>;
}
