// What every card has around its content: the benchmark's name, the date, the sample and the source.

import type { CSSProperties, ReactElement, ReactNode } from "react";
import { type Optional, phrases } from "../../text/phrases.js";
import { palette } from "../charts/palette.js";
import { type Entrant, isBaseline } from "../components/caveats.js";
import type { SiteData } from "../site-data.js";
import { cardSignature, pngHeader, type SiteFile } from "../site-file.js";
import { drawable } from "./drawable.js";
import { cardSize, type Drawing, drawingsOf } from "./drawing.js";

export const contentWidthPx = 1072;

export interface Card {
  kind: string;
  content: ReactElement;
  /** Its date and its sample. */
  scope: Optional<string>[];
}

/** `cardOf` may use nothing but `inputs`. */
export function cardFile<Inputs>(
  { masthead, drawCard }: SiteData,
  path: string,
  inputs: Inputs,
  cardOf: (inputs: Inputs) => Card,
): SiteFile {
  const { benchmark, rehearsal, rootAddress } = masthead;
  const origin = { benchmark, rehearsal, rootAddress };
  const content = (): Buffer => {
    const [drawing] = drawingsOf(<Frame {...origin} {...cardOf(inputs)} />) as [Drawing];
    return Buffer.concat([cardSignature, drawCard(drawing).subarray(pngHeader.length)]);
  };
  return { path, inputs: [origin, inputs], signature: cardSignature, content };
}

type FrameProps = Card & Pick<SiteData["masthead"], "benchmark" | "rehearsal" | "rootAddress">;

function Frame({ benchmark, rehearsal, rootAddress, kind, content, scope }: FrameProps): ReactElement {
  const address = drawable(rootAddress?.replace(/^https?:\/\/|\/$/g, "") ?? "", 19, "");
  const spread = { justifyContent: "space-between", alignItems: "center" };
  return (
    <Column {...cardSize} padding="36px 64px 32px" background={palette.paper} color={palette.ink}>
      <Row {...spread} height={56} paddingBottom={12} borderBottom={`3px solid ${palette.ink}`}>
        <Row alignItems="baseline" gap={20}>
          <Text fontSize={32} fontWeight={700} letterSpacing={-0.5}>
            {benchmark}
          </Text>
          <Text fontSize={22} color={palette.soft}>
            {kind}
          </Text>
        </Row>
        {rehearsal && (
          <Text fontSize={22} fontWeight={700} padding="5px 16px" borderRadius={8} background={palette.notice}>
            Rehearsal: not a real result
          </Text>
        )}
      </Row>
      <Column flexGrow={1} justifyContent="center" gap={18}>
        {content}
      </Column>
      <Row {...spread} paddingTop={14} borderTop={`1px solid ${palette.rule}`} fontSize={21} color={palette.soft}>
        <Text>{phrases(...scope)}</Text>
        <Text>{address}</Text>
      </Row>
    </Column>
  );
}

type Styled<Children> = CSSProperties & { children?: Children };

export function Row({ children, ...style }: Styled<ReactNode>): ReactElement {
  return <div style={{ display: "flex", boxSizing: "border-box", ...style }}>{children}</div>;
}

export function Column(props: Styled<ReactNode>): ReactElement {
  return <Row flexDirection="column" {...props} />;
}

export function Text({ children, ...style }: Styled<string>): ReactNode {
  return (
    children && <div style={{ display: "block", lineHeight: 1.25, wordBreak: "break-word", ...style }}>{children}</div>
  );
}

/** A caveat, in small print. */
export function Note({ children }: { children: string }): ReactElement {
  return (
    <Text fontSize={21} color={palette.soft}>
      {children}
    </Text>
  );
}

export function baselinesNote(entrants: Entrant[]): string {
  const names = entrants.filter(isBaseline).map(({ name }) => name);
  if (names.length === 0) return "";
  if (names.length < entrants.length) return `Baseline, no AI: ${names.join(", ")}`;
  return names.length === 1 ? "A baseline, no AI" : "Baselines, no AI";
}

export function Dot({ color, sizePx }: { color: string; sizePx: number }): ReactElement {
  return <Row width={sizePx} height={sizePx} borderRadius={sizePx} flexShrink={0} background={color} />;
}
