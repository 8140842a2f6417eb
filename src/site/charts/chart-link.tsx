import type { ReactElement } from "react";
import { Link, useWords } from "../components/page.js";
import { chartPath, sitePaths } from "../paths.js";

export const standingsChartPath = chartPath(sitePaths.home, "standings");

/** Leads from a chart on a page to the file that holds it alone. */
export function ChartLink({ file }: { file: string }): ReactElement {
  return (
    <Link to={file} className="chart-link">
      {useWords().say("Open as a picture")}
    </Link>
  );
}
