// The thread that looks for changes to a site's files, which takes seconds in a long record.
import { Folder } from "../../../base/folder.js";
import { fieldsOf, type TouchedRequest } from "../folder/known-files.js";
import { answerRequests } from "./helper-thread.js";

answerRequests(async ({ root, paths, identities }: TouchedRequest): Promise<string[]> => {
  const [folder, known] = [new Folder(root), fieldsOf(identities)];
  return fieldsOf(paths).filter((path, index) => folder.identityOf(path) !== known[index]);
});
