export const transcriptStyles = `
`;
