export const transcriptStyles = `
.transcript { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6rem; max-width: 54rem; margin-top: 1.4rem; }
/* Clipping keeps a pile of combining marks from drawing over another speaker's box. */
.transcript > * { overflow: hidden; border-radius: 6px; }
.transcript b { color: var(--soft); font-size: 0.75rem; font-weight: 600; letter-spacing: 0.04em; text-transform: uppercase; }
.transcript :is(p, pre, code) { display: block; white-space: pre-wrap; unicode-bidi: plaintext; }
.transcript > div, .transcript summary { padding: 0.45rem 0.8rem 0.55rem; }
.transcript > :is(details, .call) { border: 1px solid var(--rule); }
.transcript summary { cursor: pointer; outline-offset: -2px; }
.transcript details:not([open]) code { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 4; overflow: hidden; }
.transcript pre { margin: 0; padding: 0.6rem 0.8rem; border-width: 1px 0 0; border-radius: 0; }
.transcript > :is(.text, .thought) { border-left: 3px solid var(--link); border-radius: 0 6px 6px 0; }
.transcript > .text { background: var(--card); }
.transcript > .text b { color: var(--link); }
.transcript > .thought { border-color: var(--rule); color: var(--soft); }
.transcript > :is(.note, .error, .retry) { background: var(--notice); font-size: 0.925rem; }
.about + .links { margin-top: 0.7rem; }
.transcript > .notice { margin: 0; font-size: 0.925rem; }
.transcript .cut { padding: 0.15rem 0.5rem; border: 1px dashed var(--soft); border-radius: 6px; text-align: center; }
.transcript > .cut { padding: 0 0.8rem; border: 0; text-align: start; }
.transcript :is(p, pre, code) .cut { margin: 0.4rem 0; }
`;
