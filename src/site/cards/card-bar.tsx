// A gap and its margins for luck, as a card draws them.
import type { ReactElement } from "react";
import { inkOf } from "../charts/chart-file.js";
import { type GapBar, gapScaleOf } from "../charts/gap-bars.js";
import { palette } from "../charts/palette.js";
import type { Scale } from "../charts/scale.js";
import { Column, contentWidthPx, Row, Text } from "./card.js";

type DrawnBar = Omit<GapBar, "label">;
type SideWords = [left: string, zero: string, right: string];

export function WideBar({ bar, sides }: { bar: DrawnBar; sides: SideWords }): ReactElement {
  return (
    <Column
      gap={4}
      padding="12px 0 8px"
      borderRadius={10}
      background={palette.card}
      border={`1px solid ${palette.rule}`}
    >
      <Sides sides={sides} widthPx={contentWidthPx - 2} fontSize={21} />
      <Bar x={gapScaleOf([bar])} bar={bar} widthPx={contentWidthPx - 2} heightPx={64} />
    </Column>
  );
}

export function Sides({
  sides: [left, zero, right],
  widthPx,
  fontSize,
}: {
  sides: SideWords;
  widthPx: number;
  fontSize: number;
}): ReactElement {
  const side = { flexGrow: 1, flexBasis: 0, justifyContent: "center", color: palette.soft };
  return (
    <Row width={widthPx} fontSize={fontSize}>
      <Row {...side}>
        <Text>{left}</Text>
      </Row>
      <Text fontWeight={700}>{zero}</Text>
      <Row {...side}>
        <Text>{right}</Text>
      </Row>
    </Row>
  );
}

/** The page's dot, thick bar and thin line. `x` gives percentages. */
export function Bar({
  x,
  bar,
  widthPx,
  heightPx,
}: {
  x: Scale;
  bar: DrawnBar;
  widthPx: number;
  heightPx: number;
}): ReactElement {
  const pxOf = (gap: number): number => (Math.min(100, Math.max(0, x(gap))) * widthPx) / 100;
  const mark = ([from, to]: readonly [number, number], width: number, height: number, style: object): ReactElement => (
    <Row
      position="absolute"
      left={pxOf(from) - width / 2}
      top={(heightPx - height) / 2}
      width={pxOf(to) - pxOf(from) + width}
      height={height}
      {...style}
    />
  );
  const [background, dotPx] = [inkOf(bar.color), Math.round(heightPx * 0.45)];
  return (
    <Row position="relative" width={widthPx} height={heightPx}>
      {mark([0, 0], 2, heightPx, { background: palette.ink })}
      {bar.sequence && mark(bar.sequence, 2, 4, { background, borderRadius: 2 })}
      {bar.likely && mark(bar.likely, 2, dotPx * 0.7, { background, opacity: 0.45 })}
      {mark([bar.gap, bar.gap], dotPx, dotPx, {
        background,
        borderRadius: dotPx,
        border: `2px solid ${palette.paper}`,
      })}
    </Row>
  );
}
