// An RFC 3161 authority whose keys, certificates and signatures all come from OpenSSL.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import { MessageImprint, TimeStampReq, TimeStampResp, TimeStampToken, TSTInfo } from "@peculiar/asn1-tsp";
import { AlgorithmIdentifier } from "@peculiar/asn1-x509";
import { execaSync } from "execa";
import { sha256Of } from "../../../src/record/encoding/sha256.js";
import { scratchDir } from "../scratch.js";

const keyOptions = { rsa: "rsa:2048", ecdsa: "ec -pkeyopt ec_paramgen_curve:P-256" };
const replyConfig = `[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = signer.pem
signer_key = signer.key
certs = issuer.pem
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
accuracy = millisecs:500
ess_cert_id_alg = `;

export interface AuthorityOptions {
  key?: keyof typeof keyOptions;
  /** Extensions of the signer's certificate, of its issuer's and of the root, as OpenSSL writes them. */
  signer?: string;
  issuer?: string;
  root?: string;
  /** The hash by which a reply names its signer. SHA-1 means version 1 of the attribute. */
  ess?: "sha1" | "sha256";
}

/** Gives the body to send, with `hang` never to answer, or a number for that HTTP status. */
type Responder = (query: Buffer) => Buffer | "hang" | number;

export class TimestampAuthority {
  readonly dir = scratchDir();
  readonly rootFile = join(this.dir, "root.pem");
  readonly queries: Buffer[] = [];
  url = "";
  respond: Responder = (query) => this.reply(query);
  private readonly server = createServer(async (request, response) => {
    const query = await buffer(request);
    this.queries.push(query);
    const isWellFormed =
      request.method === "POST" &&
      request.url === "/tsr" &&
      request.headers["content-type"] === "application/timestamp-query";
    const answer = isWellFormed ? this.respond(query) : 400;
    if (typeof answer === "number") response.writeHead(answer, { "retry-after": "1800" }).end();
    else if (answer !== "hang") response.writeHead(200, { "content-type": "application/timestamp-reply" }).end(answer);
  });

  constructor({ key = "ecdsa", ess = "sha256", ...extensions }: AuthorityOptions = {}) {
    const issuing = "basicConstraints=critical,CA:TRUE";
    const { signer = "extendedKeyUsage=critical,timeStamping", issuer = issuing, root = issuing } = extensions;
    writeFileSync(join(this.dir, "empty.cnf"), "");
    const create = (name: string, extension: string, signedBy = "") =>
      this.openssl(
        `req -x509 -config empty.cnf -newkey ${keyOptions[key]} -nodes -days 36500 -subj /CN=${name} -keyout ${name}.key ` +
          `-out ${name}.pem ${extension
            .split(" ")
            .map((each) => `-addext ${each}`)
            .join(" ")}${signedBy && ` -CA ${signedBy}.pem -CAkey ${signedBy}.key`}`,
      );
    create("root", root);
    create("issuer", issuer, "root");
    create("signer", signer, "issuer");
    writeFileSync(join(this.dir, "serial"), "01");
    writeFileSync(join(this.dir, "reply.cnf"), replyConfig + ess);
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/tsr`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  reply(query: Buffer) {
    writeFileSync(join(this.dir, "query"), query);
    this.openssl("ts -reply -config reply.cnf -queryfile query -out reply");
    return readFileSync(join(this.dir, "reply"));
  }

  /** Answers a query that differs from the one that was sent. */
  replyChanged(query: Buffer, change: (request: TimeStampReq) => unknown) {
    const request = AsnConvert.parse(query, TimeStampReq);
    change(request);
    return this.reply(Buffer.from(AsnConvert.serialize(request)));
  }

  /** A stamp of any time, and by any certificate. `openssl ts` gives only the present, and refuses an unfit signer. */
  stampAt(text: string, timeMs: number, signOptions = "-cades -md sha256") {
    const hashAlgorithm = new AlgorithmIdentifier({ algorithm: "2.16.840.1.101.3.4.2.1" });
    const messageImprint = new MessageImprint({
      hashAlgorithm,
      hashedMessage: new OctetString(Buffer.from(sha256Of(text), "hex")),
    });
    const genTime = new Date(Math.ceil(timeMs / 1000) * 1000);
    const info = new TSTInfo({ policy: "1.2.3.4", messageImprint, serialNumber: Uint8Array.of(1).buffer, genTime });
    writeFileSync(join(this.dir, "info"), Buffer.from(AsnConvert.serialize(info)));
    this.openssl(
      `cms -sign ${signOptions} -binary -nodetach -nosmimecap -econtent_type id-smime-ct-TSTInfo -in info -signer signer.pem ` +
        "-inkey signer.key -certfile issuer.pem -outform DER -out token",
    );
    const timeStampToken = AsnConvert.parse(readFileSync(join(this.dir, "token")), TimeStampToken);
    return {
      reply: Buffer.from(AsnConvert.serialize(new TimeStampResp({ timeStampToken }))),
      timeMs: genTime.getTime(),
    };
  }

  private openssl(command: string) {
    execaSync("openssl", command.split(" "), { cwd: this.dir });
  }
}
