/** The light theme's colours, for the pictures that stand alone. */
export const palette = {
  paper: "#fbf9f4",
  card: "#ffffff",
  ink: "#1c1b19",
  soft: "#5c5850",
  rule: "#ddd8cc",
  link: "#17548f",
  good: "#14693c",
  bad: "#9c2f1c",
  notice: "#fdf0cf",
};
