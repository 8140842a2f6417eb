import { afterAll, expect, test } from "vitest";
import { launchChromium } from "../../support/chromium.js";
import { unusualSites } from "../sites.js";
import { faultsInBrowser, markupFaultsOf, samplePagesOf } from "./faults.js";

const browser = await launchChromium();
afterAll(() => browser.close());

test.each(Object.entries(unusualSites))(
  "%s: the pages are valid and accessible, and fit a phone",
  async (_name, make) => {
    const site = make();
    const paths = samplePagesOf(site);
    const faults = markupFaultsOf(site, paths);
    const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    for (const path of paths) faults.push(...(await faultsInBrowser(page, `file://${site.dir}/${path}`)));
    expect(faults).toEqual([]);

    await page.goto("about:blank");
    const root = await page.evaluate((feed) => {
      const parsed = new DOMParser().parseFromString(feed, "application/xml");
      return parsed.querySelector("parsererror")?.textContent ?? parsed.documentElement.namespaceURI;
    }, site.text("feed.xml"));
    expect(root).toBe("http://www.w3.org/2005/Atom");
    await page.close();
  },
  300_000,
);
