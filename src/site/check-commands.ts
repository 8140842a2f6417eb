// The commands that a reader pastes into a POSIX shell to check the record. All but the first two run in a copy of the site.
import type { Seal } from "../contract/records.js";
import type { LedgerIndexJson } from "../record/documents/ledger-index.js";
import { ledgerDir, sealedPath } from "../record/export-paths.js";

type ListedStamp = LedgerIndexJson["stamps"][number];

/** It installs nothing outside its folder, so it needs no root. */
export function getPitbossCommand(repository: string): string {
  return allOf(
    'build=$(mktemp -d "$PWD/pitboss.XXXXXX")',
    `git clone ${quoted(repository)} "$build"`,
    '(cd "$build" && npm ci)',
    'pitboss() { node "$build/dist/pitboss.js" "$@"; }',
  );
}

/**
 * The folder must be new each time, since a withdrawn transcript would stay in an old one. A site that does not know its
 * address asks for that of the page at `pagePath`.
 */
export function mirrorCommand(rootAddress: string | null, pagePath: string): string {
  const mirror = (depth: number | string, start: string): string[] => [
    'copy=$(mktemp -d site-copy.XXXXXX) && cd "$copy"',
    `wget --mirror --no-parent --no-verbose -e robots=off --no-host-directories --cut-dirs=${depth} ${start}`,
  ];
  if (rootAddress) return allOf(...mirror(rootAddress.split("/").length - 4, quoted(`${rootAddress}index.html`)));
  return allOf(
    "printf 'URL: ' && read -r page",
    `site=\${page%${pagePath.replace(/\.html$/, "")}*}`,
    ...mirror('$(($(printf %s "$site" | tr -cd / | wc -c) - 3))', '"$site"index.html'),
  );
}

export function sealCommand({ date, sha256 }: Seal): string {
  return `echo '${sha256}  ${sealedPath(date)}' | sha256sum -c`;
}

/** Follows the hashes from the seal's line to the stamped one. A stamp outlives its certificate, hence `-attime`. */
export function stampCommand({ sha256 }: Seal, sealSeq: number, { seq, file, time }: ListedStamp): string {
  return `cat ${ledgerDir}/*.jsonl | sed -n ${sealSeq},${seq}p | (
  digest=${sha256}
  while read -r line; do
    case $line in *$digest*) ;; *) echo 'Ledger: FAILED'; exit 1 ;; esac
    digest=$(printf %s "$line" | sha256sum | head -c 64)
  done
  openssl ts -verify -digest $digest -in ${file} -attime ${Math.floor(time)} \\
    -CAfile "\${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}"
)`;
}

export function timesCommand({ date }: Seal, { file }: ListedStamp): string {
  return allOf(
    `openssl ts -reply -in ${file} -text | grep '^Time stamp'`,
    `grep '^   "closes": ' ${sealedPath(date)} | sort | uniq -c`,
  );
}

/** An address is anyone's text, so one with any special character is quoted. */
export function quoted(word: string): string {
  return /^[\w:/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function allOf(...commands: string[]): string {
  return commands.join(" &&\n");
}
