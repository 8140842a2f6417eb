import { passedCheck } from "../../../contract/agent.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import { dayMs } from "../../../contract/units.js";
import { phrases } from "../../../text/phrases.js";
import { headroomWords, lastBackupWords, sizeWords } from "../../../text/room.js";
import { lastBackupOf } from "../../base/last-backup.js";
import type { Config } from "../../config/config.js";
import { roomOf } from "../../play/room/room.js";
import { roomWarnings } from "../../play/room/room-warnings.js";
import { measureSite } from "../../publish/jobs/measure-site.js";
import { withPeekAtStore } from "../../store/peek.js";
import type { Home } from "../basics.js";

const staleBackupDays = 7;

/** They give advice and never fail, since play goes on. The site is measured afresh, which may not have been done yet. */
export function upkeepChecks(home: Home, { publish }: Config): DoctorCheck[] {
  const site = publish.dir ? measureSite(publish.dir, publish.site) : null;
  return withPeekAtStore(home, (store) => {
    const room = roomOf(store, publish, site);
    const sizes = phrases(
      `store ${sizeWords(room.store)}`,
      room.site && `site ${sizeWords(room.site)}`,
      headroomWords(room),
    );
    const shortages = roomWarnings(room, []).map(({ title, detail }) => `${title}. ${detail}`);
    const backup = lastBackupOf(home);
    const isDue = store.sizes.runs() > 0 && (backup?.ageMs ?? Infinity) > staleBackupDays * dayMs;
    return [
      { ...passedCheck("room", sizes), advice: shortages.join(" ") || null },
      {
        ...passedCheck("last backup", lastBackupWords(backup)),
        advice: isDue ? "Take one with `pitboss backup FILE`, and keep it on another disk." : null,
      },
    ];
  });
}
