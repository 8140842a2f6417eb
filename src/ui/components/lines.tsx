import { Box, Transform } from "ink";
import type { ReactElement } from "react";
import { truncate, withoutInvisibles } from "../layout/fit.js";
import { type Line, toAnsi } from "../layout/line.js";

/**
 * Lines, cut to a width. Ink caches the size of every distinct string without limit, so it is given
 * only a placeholder of the right height, and the text goes in as the frame is written.
 */
export function Lines({ lines, width }: { lines: Line[]; width: number }): ReactElement | null {
  if (lines.length === 0) return null;
  const textAt = (_: string, row: number): string => toAnsi(withoutInvisibles(truncate(lines[row] ?? [], width)));
  return (
    <Box width={width} height={lines.length} flexShrink={0}>
      <Transform transform={textAt}>{lines.map(() => ".").join("\n")}</Transform>
    </Box>
  );
}
