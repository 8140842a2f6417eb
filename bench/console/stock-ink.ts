// The same panes in unmodified Ink: default options, and a state update for each line.
import { Box, render, Text } from "ink";
import { createElement, type ReactElement, useEffect, useState } from "react";
import { panes, stream } from "./load.js";

const visibleLines = 11;
const setters: ((change: (lines: string[]) => string[]) => void)[] = [];

function Pane({ index, secondsLeft }: { index: number; secondsLeft: number }): ReactElement {
  const [lines, setLines] = useState<string[]>([]);
  setters[index] = setLines;
  return createElement(
    Box,
    { borderStyle: "round", flexDirection: "column", width: 40, height: visibleLines + 3 },
    createElement(Text, { bold: true }, `Agent ${index}  ${secondsLeft} s left`),
    ...lines.map((line) => createElement(Text, { wrap: "truncate" }, line)),
  );
}

function Grid(): ReactElement {
  const [secondsLeft, setSecondsLeft] = useState(3600);
  useEffect(() => {
    setInterval(() => setSecondsLeft((seconds) => seconds - 1), 1000);
    stream((pane, text) => setters[pane]?.((lines) => [...lines, text].slice(-visibleLines)));
  }, []);
  const children = Array.from({ length: panes }, (_, index) => createElement(Pane, { index, secondsLeft }));
  return createElement(Box, { flexWrap: "wrap" }, ...children);
}

render(createElement(Grid));
