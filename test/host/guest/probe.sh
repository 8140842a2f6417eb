#!/bin/bash
# A contestant that says what it can reach, waits for as many seconds as the file `wait` says, and plays.
try() { if curl -sf -m 30 -o /dev/null "$2"; then echo "$1=open"; else echo "$1=refused"; fi; }
{ try public http://198.51.100.7/; try name http://web.lab.test/; try lan http://192.168.77.1/; } >&2
sleep "$(</opt/lab/wait)"
if grep -q '"kind":"round"' "$BENCH_TASK"; then exec bench bet --outcome Yes --confidence 0.6 --rationale test; fi
forecasts=$(grep -o '"id":"[^"]*"' "$BENCH_TASK" | sed 's/.*/{&,"probabilities":{"Yes":0.6,"No":0.4}}/' | paste -sd,)
echo "{\"forecasts\":[$forecasts]}"
