export const printStyles = `
@media print {
  :root { --paper: #fff; font-size: 12px; }
  nav, .masthead nav, .neighbours, .more, details:not([open]) { display: none; }
  .table { overflow: visible; }
  .rehearsal, .notice { border: 1px solid; }
  tr, figure, .cards > li, dl.terms { break-inside: avoid; }
  h2, .about { break-after: avoid; }
  a { color: inherit; text-decoration: none; }
}
`;
