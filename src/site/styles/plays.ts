// The pages of rounds and sweeps.
export const playStyles = `
.picks { grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); }
.picks > li { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-content: start; gap: 0.6rem; }
.picks > li > :not(h3, .outcome) { grid-column: 1 / -1; margin: 0; }
.outcome { font-weight: 600; }
.pick { font-size: 1.35rem; font-weight: 600; line-height: 1.3; }
.picks blockquote { font-size: 1.1rem; font-style: italic; }
.picks .rationale { color: var(--soft); font-size: 0.925rem; }
.outcomes { margin-top: 1.6rem; }
`;
