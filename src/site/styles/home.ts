export const homeStyles = `
.background { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1rem 3.5rem; align-items: start; margin-top: 0.5rem; }
.background p + p { margin-top: 0.5rem; }
.meanwhile { padding-left: 1rem; border-left: 3px solid var(--link); }
.meanwhile h2 { font-size: 1.1rem; }
.meanwhile ul { list-style: none; }
.meanwhile li { margin-top: 0.35rem; font-size: 0.95rem; }
`;
