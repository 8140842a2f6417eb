import { Box } from "ink";
import type { ReactElement } from "react";
import { truncate } from "../layout/fit.js";
import { colors, type Line, spaces } from "../layout/line.js";
import type { Pane } from "../viewports/viewport.js";
import { Lines } from "./lines.js";

/** Lines in a border, with a label set into its top and its bottom. */
export function Panel({ width, height, title, footer, lines, selected }: Pane): ReactElement {
  return (
    <Box width={width} height={height} flexShrink={0}>
      <Box
        flexGrow={1}
        paddingX={1}
        borderStyle={selected ? "bold" : "round"}
        borderColor={selected ? `ansi256(${colors.accent})` : undefined}
        borderDimColor={!selected}
      >
        <Lines lines={lines} width={width - 4} />
      </Box>
      <Label line={title} row={0} width={width} />
      <Label line={footer} row={height - 1} width={width} />
    </Box>
  );
}

function Label({ line, row, width }: { line: Line; row: number; width: number }): ReactElement | null {
  if (line.length === 0) return null;
  return (
    <Box position="absolute" marginLeft={1} marginTop={row}>
      <Lines lines={[[spaces(1), ...truncate(line, width - 4), spaces(1)]]} width={width - 2} />
    </Box>
  );
}
