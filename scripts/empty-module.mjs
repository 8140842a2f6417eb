// Replaces the React developer tools, which Ink imports and Pitboss never uses.
export default {};
