// Incidents and the changelog.
export const timelineStyles = `
.timeline { list-style: none; }
.timeline > li { padding: 0.9rem 0; }
.timeline h2 { margin-bottom: 0.2rem; font-size: 1.2rem; }
.timeline .about { margin-top: 0.3rem; }
.when { font-size: 0.9rem; }
`;
