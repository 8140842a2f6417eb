/** `key` is one character, or a name such as `enter` or `ctrl-u`. `burst` means faster than anyone types. */
export type Input = { key: string; burst: boolean } | { pasted: string };

const pasteStart = "\x1b[200~";
const pasteEnd = "\x1b[201~";
const burstGapMs = 10;
/** More keys than this at once are a paste from a terminal that does not mark them. */
const maxBurstKeys = 64;
const maxPasteLength = 10_000;
/** An unfinished paste or escape sequence is dropped after this long, so that it cannot lock the keyboard. */
const abandonAfterMs = 2000;
/** A link can split a key's sequence after its first byte, so Escape counts only once nothing has followed for this long. */
export const escapeWaitMs = 100;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: keys arrive as control characters
const keyPattern = /\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|./gsu;
const unfinishedSequence = /\x1b(\[[0-?]{0,16}|O)?$/;
const altKey = /^\x1b[a-z\x7f]$/;
/** Kitty's encoding, and xterm's `modifyOtherKeys` in both of its formats. A key's release does not match. */
const encodedKey =
  /^\x1b\[(?:(?<code>\d+)(?::(?<shifted>\d*)(?::\d+)?)?(?:;(?<modifiers>\d*)(?::[12])?(?:;[\d:]+)?)?u|27;(?<xtermModifiers>\d+);(?<xtermCode>\d+)~)$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: keys arrive as control characters

const modifierBits = { shift: 1, ctrl: 4, locks: 64 | 128 };
/** Kitty gives the keys that type nothing their codes from here on. */
const firstPrivateCode = 0xe000;

const controlNames = new Map(
  Object.entries({ "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace", "\x1b": "esc" }),
);
/** Key names, by what follows `ESC [` or `ESC O`. */
const sequenceNames = new Map(
  Object.entries({
    A: "up",
    B: "down",
    C: "right",
    D: "left",
    H: "home",
    F: "end",
    Z: "shift-tab",
    "1~": "home",
    "4~": "end",
    "5~": "page-up",
    "6~": "page-down",
    "7~": "home",
    "8~": "end",
  }),
);
/** What the keypad sends in application mode, which another program may have left on. */
const keypadNames = new Map([
  ["\x1bOM", "enter"],
  ["\x1bOX", "="],
  ...[..."*+,-./0123456789"].map((key) => [`\x1bO${String.fromCharCode(key.charCodeAt(0) + 64)}`, key] as const),
]);

/** Turns a terminal's bytes into keys and pastes. */
export class InputReader {
  private held = "";
  private heldInBurst = false;
  private idleSinceMs = Number.NEGATIVE_INFINITY;
  private escapeTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly deliver: (inputs: Input[]) => void,
    private readonly nowMs: () => number = () => performance.now(),
  ) {}

  read(chunk: string): void {
    const gapMs = this.nowMs() - this.idleSinceMs;
    const burst = gapMs < burstGapMs;
    if (this.held === "\x1b" && !/^[[O]/.test(chunk)) this.releaseEscape();
    clearTimeout(this.escapeTimer);
    this.escapeTimer = undefined;
    const text = (gapMs > abandonAfterMs ? "" : this.held) + chunk;
    this.held = "";
    // As Escape and a letter, Alt with a letter would close a dialog and lose its text.
    this.deliver(altKey.test(text) ? [{ key: "unknown", burst }] : this.parse(text, burst));
    // The time is taken after delivery, so that drawing is not mistaken for a pause in a paste.
    this.idleSinceMs = this.nowMs();
    if (this.held === "\x1b" || this.held === "\x1bO") this.awaitRest(burst || text !== this.held);
  }

  private awaitRest(burst: boolean): void {
    this.heldInBurst = burst;
    // After a slow frame, timers run before the bytes that arrived meanwhile are read. An immediate runs after them.
    const timer = setTimeout(
      () => setImmediate(() => this.escapeTimer === timer && this.releaseEscape()),
      escapeWaitMs,
    );
    this.escapeTimer = timer.unref();
  }

  private releaseEscape(): void {
    const keys = keysOf(this.held, this.heldInBurst);
    this.held = "";
    this.deliver(keys);
  }

  private parse(text: string, burst: boolean): Input[] {
    const start = text.indexOf(pasteStart);
    if (start < 0) {
      this.held = unfinishedSequence.exec(text)?.[0] ?? "";
      return keysOf(text.slice(0, text.length - this.held.length), burst);
    }
    const before = keysOf(text.slice(0, start), true);
    // The last end marker, since the pasted text may hold one of its own.
    const end = text.lastIndexOf(pasteEnd);
    const body = text.slice(start + pasteStart.length, end < start ? undefined : end);
    if (end < start) {
      const tail = body.slice(maxPasteLength).slice(-pasteEnd.length);
      this.held = pasteStart + body.slice(0, maxPasteLength) + tail;
      return before;
    }
    return [
      ...before,
      { pasted: body.slice(0, maxPasteLength) },
      ...this.parse(text.slice(end + pasteEnd.length), true),
    ];
  }
}

function keysOf(text: string, burst: boolean): Input[] {
  const keys = (text.match(keyPattern) ?? []).map(nameOf);
  if (keys.length > maxBurstKeys && new Set(keys).size > 1) return [{ pasted: text.slice(0, maxPasteLength) }];
  return keys.map((key) => ({ key, burst: burst || keys.length > 1 }));
}

function nameOf(bytes: string): string {
  if (bytes.length > 1 && bytes.startsWith("\x1b"))
    return keypadNames.get(bytes) ?? sequenceNames.get(bytes.slice(2)) ?? encodedName(bytes) ?? "unknown";
  const code = bytes.charCodeAt(0);
  return controlNames.get(bytes) ?? (code < 32 ? `ctrl-${String.fromCharCode(code + 96)}` : bytes);
}

/** The name of a key in an extended encoding, which another program may have left on. */
function encodedName(bytes: string): string | undefined {
  const groups = encodedKey.exec(bytes)?.groups;
  if (!groups) return undefined;
  const code = Number(groups.shifted || (groups.code ?? groups.xtermCode));
  const modifiers = (Number(groups.modifiers || groups.xtermModifiers || 1) - 1) & ~modifierBits.locks;
  if (code >= firstPrivateCode) return undefined;
  const character = String.fromCodePoint(code);
  if (modifiers === 0) return nameOf(character);
  if (modifiers === modifierBits.shift) return character === "\t" ? "shift-tab" : nameOf(character.toUpperCase());
  return modifiers === modifierBits.ctrl && /[a-z[]/.test(character)
    ? nameOf(String.fromCharCode(code % 32))
    : undefined;
}
