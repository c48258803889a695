def log(*plays, header="time", day="2024-03-05"):
    """A CSV log from plays such as '10:00 A'; further words fill the header's further columns."""
    first, *others = header.split()
    lines = [",".join([first, "artist", "title", *others])]
    for play in plays:
        time, song, *rest = play.split()
        stamp = "" if time == "-" else f"{day}T{time}" if day and len(time) < 15 else time
        lines.append(",".join([stamp, f"Band {song}", f"Song {song}", *rest]))
    return "\n".join(lines) + "\n"


def lists(reading):
    """The songs that count, as a word for each list."""
    counted = reading.entries[reading.entries.note == ""]
    songs = counted.title.astype("str").str.removeprefix("Song ")
    return ["".join(group) for _, group in songs.groupby(counted["list"], sort=False)]
