"""Well-known songs, as artist and title."""

SONGS = [
    ("Nina Simone", "Sinnerman"),
    ("Portishead", "Roads"),
    ("Radiohead", "Creep"),
    ("Massive Attack", "Teardrop"),
    ("David Bowie", "Heroes"),
    ("Kate Bush", "Cloudbusting"),
]
