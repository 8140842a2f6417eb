/** SQL expressions that name a sweep, and one of its markets or agents if the void is of only that part. */
interface SweepPartSql {
  date: string;
  conditionId?: string;
  agent?: string;
}

/** SQL that is 1 while a void or an excuse of exactly that part stands, and otherwise 0. */
export function isSweepPartVoid({ date, conditionId = "NULL", agent = "NULL" }: SweepPartSql): string {
  return `coalesce((SELECT NOT is_reversal FROM sweep_voids
    WHERE date = ${date} AND agent IS ${agent} AND condition_id IS ${conditionId} ORDER BY id DESC LIMIT 1), 0)`;
}
