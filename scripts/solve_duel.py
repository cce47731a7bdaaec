"""Run `python scripts/solve_duel.py` to work out the duel's table again, on one core."""

import time

from webapp.coach.duel import table

began, solved = time.process_time(), []
for left, chances in enumerate(table.solve(), 1):
    solved.append(chances)
    print(f"{left} from the end, after {time.process_time() - began:.0f} s", flush=True)
table.save(solved)
print(f"{table.FILE.name} has {table.FILE.stat().st_size:,} bytes.")
