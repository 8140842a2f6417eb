#!/bin/bash
# A contestant that takes some of the host, and says so. Usage: hold.sh KIND AMOUNT TAKE BET
# It takes its amount once the file /opt/lab/TAKE exists. Once /opt/lab/BET exists, it bets and ends.
# The kinds are `threads`, and mebibytes of `memory`, `memfd` or `scratch` (over 500). No process maps those last two.
kind=$1 amount=$2

# The wait starts no process, since the host may refuse one.
exec 9<> <(:)
await() { until [[ -e /opt/lab/$1 ]]; do read -rt 0.5 -u 9; done; }

await "$3"
case $kind in
threads) node --v8-pool-size="$amount" -e 'console.error("held"); setInterval(() => {}, 1e6)' & ;;
memory) perl -e 'push @held, "x" x 2**20 for 1 .. shift; warn "held\n"; sleep' "$amount" & ;;
memfd) perl -e 'open $file, ">&=", syscall(319, $name = "held", 0);
  syswrite $file, "x" x 2**20 for 1 .. shift; warn "held\n"; sleep' "$amount" & ;;
scratch) head -c 500M /dev/zero >held && head -c $((amount - 500))M /dev/zero >/tmp/held && echo held >&2 ;;
esac
await "$4"
exec bench bet --outcome Yes --confidence 0.6 --rationale test
