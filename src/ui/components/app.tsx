import { Box } from "ink";
import type { ReactElement } from "react";
import { fit } from "../layout/fit.js";
import { heading } from "../layout/line.js";
import type { Frame } from "../presenter.js";
import type { Block } from "../viewports/viewport.js";
import { Lines } from "./lines.js";
import { Panel } from "./panel.js";

export function App({ frame }: { frame: Frame }): ReactElement {
  const { width, height, header, body, dialog, footer } = frame;
  return (
    <Box flexDirection="column" width={width} height={height}>
      <Lines lines={header} width={width} />
      <Box flexDirection="column" flexGrow={1}>
        {body.map((block, index) => (
          <BodyBlock key={index} block={block} width={width} />
        ))}
      </Box>
      <Lines lines={[footer]} width={width} />
      {dialog && <DialogBox dialog={dialog} width={width} bottom={height - 1} />}
    </Box>
  );
}

function BodyBlock({ block, width }: { block: Block; width: number }): ReactElement {
  if ("lines" in block) return <Lines lines={block.lines} width={width} />;
  return (
    <Box flexShrink={0}>
      {block.panes.map((pane, index) => (
        <Panel key={index} {...pane} />
      ))}
    </Box>
  );
}

interface DialogBoxProps {
  dialog: NonNullable<Frame["dialog"]>;
  width: number;
  bottom: number;
}

/** A dialog covers whole rows at the bottom of the view, so that it never cuts a wide character in two. */
function DialogBox({ dialog: { title, lines }, width, bottom }: DialogBoxProps): ReactElement {
  const height = lines.length + 2;
  return (
    <Box position="absolute" marginTop={bottom - height}>
      <Lines lines={Array.from({ length: height }, () => fit([], width))} width={width} />
      <Box position="absolute">
        <Panel width={width} height={height} title={[heading(title)]} footer={[]} lines={lines} selected />
      </Box>
    </Box>
  );
}
