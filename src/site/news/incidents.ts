import type { PublicIncident } from "../../record/facts/history.js";
import { asWritten } from "../components/page.js";
import { causeWords } from "../labels.js";
import type { Words } from "../language/words.js";
import { playIncidentReadings } from "./play-incidents.js";
import { type News, news, readCoded } from "./reading.js";
import { serviceIncidentReadings } from "./service-incidents.js";

const incidentReadings = { ...playIncidentReadings, ...serviceIncidentReadings };

/** Each of these covers several kinds of incident, which their titles tell apart. */
const causesInTitles = ["model", "market"];

/** One that cannot be read from its code is given as it was written. */
export function incidentNews(incident: PublicIncident, words: Words): News {
  const { title, what, fix, cause } = incident;
  return (
    readCoded(incidentReadings, incident, words) ??
    news(asWritten(title, words), [
      asWritten(what, words),
      !causesInTitles.includes(cause) && words.say("Cause: {cause}.", { cause: words.say(causeWords[cause]) }),
      asWritten(fix, words),
    ])
  );
}
