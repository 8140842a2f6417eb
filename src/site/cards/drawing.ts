import { type CSSProperties, Fragment, isValidElement, type ReactNode } from "react";

export const cardSize = { width: 1200, height: 630 };

/** Elements as plain data, which can be sent to the thread that draws them. */
export interface Drawing {
  type: string;
  props: { style?: CSSProperties; children: Drawing[] | string };
}

export function drawingsOf(node: ReactNode): Drawing[] {
  if (Array.isArray(node)) return node.flatMap(drawingsOf);
  if (!isValidElement<{ style?: CSSProperties; children?: ReactNode }>(node)) return [];
  const { type, props } = node;
  if (type === Fragment) return drawingsOf(props.children);
  if (typeof type !== "string") return drawingsOf((type as (props: unknown) => ReactNode)(props));
  const children = typeof props.children === "string" ? props.children : drawingsOf(props.children);
  return [{ type, props: { style: props.style, children } }];
}
