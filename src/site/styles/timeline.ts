// Incidents and the changelog.
export const timelineStyles = `
.timeline { list-style: none; }
.timeline > li { padding: 0.9rem 0; }
.timeline h2, .timeline h3 { margin: 0; font-size: 1.2rem; }
.timeline h3, .timeline .step h2 { font: inherit; font-weight: 600; }
.timeline div > p, .timeline ul { margin-top: 0.35rem; }
.timeline ul { padding-left: 1.2rem; list-style: disc; }
.plays-concerned { display: flex; flex-wrap: wrap; gap: 0.3rem 1.2rem; font-size: 0.925rem; }
.when { font-size: 0.9rem; }
`;
