import { redactionMark } from "./redactor.js";

const header = /BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----$/;
const bodyLine = /^[A-Za-z\d+/=]*$/;

/** Hides the body of a PEM private key that comes a line at a time, since no such line shows what it is. */
export class PrivateKeyLines {
  #isInKey = false;

  hide(line: string): string {
    if (this.#isInKey && bodyLine.test(line)) return line && redactionMark;
    this.#isInKey = header.test(line);
    return line;
  }
}
