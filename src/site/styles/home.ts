export const homeStyles = `
.meanwhile { max-width: 54rem; margin-top: 0.6rem; padding: 0.1rem 0 0.1rem 1rem; border-left: 3px solid var(--link); }
.meanwhile h2 { font-size: 1.1rem; }
.meanwhile ul { list-style: none; }
.meanwhile li { margin-top: 0.3rem; }
`;
