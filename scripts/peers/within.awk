# Compares two traces line by line, as a build script would without sortie. Exits 1 at a difference.
#   awk -F, -v other=ACTUAL -v tolerance=0.5 -f within.awk EXPECTED
{
  if ((getline line < other) <= 0) exit 1
  if (line == $0) next
  if (split(line, cells) != NF || cells[1] != $1 || cells[2] != $2) exit 1
  for (i = 3; i <= NF; i++) {
    distance = cells[i] - $i
    if (distance > tolerance || distance < -tolerance) exit 1
  }
}
END { if ((getline line < other) > 0) exit 1 }
