"""Tiny corpora of our own writing, in the two tasks' layouts."""

HEADER = "docId\tannotSet\tannotType\tstartOffset\tendOffset\tannotId\ttext\tother\n"
PARAGRAPH = "The crater lake has a depth of about 12 m. It froze in two winters."
ROWS = (
    'a\t1\tQuantity\t31\t41\tT1-1\tabout 12 m\t{"unit": "m", "mods": ["IsApproximate"]}\n'
    'a\t1\tMeasuredProperty\t22\t27\tT2-1\tdepth\t{"HasQuantity": "T1-1"}\n'
    'a\t1\tMeasuredEntity\t4\t15\tT3-1\tcrater lake\t{"HasProperty": "T2-1"}\n'
)
NCG_FILES = {
    "p-Stanza-out.txt": (
        "title\nA Tagger for Chunking\nabstract\nChunking has a long history .\n"
        "Experimental Setup\nWe use a batch size of 32 .\n"
    ),
    "sentences.txt": "6\n2\n",
    "entities.txt": (
        "2\t13\t21\tChunking\n6\t3\t6\tuse\n6\t9\t19\tbatch size\n6\t20\t22\tof\n6\t23\t25\t32\n"
    ),
    "triples/research-problem.txt": "(Contribution||has research problem||Chunking)\n",
    "triples/hyperparameters.txt": (
        "(Contribution||has||Hyperparameters)\n(Hyperparameters||use||batch size)\n"
        "(batch size||of||32)\n"
    ),
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def measeval_corpus(folder, rows=ROWS):
    return write_files(folder, {"text/a.txt": PARAGRAPH, "tsv/a.tsv": HEADER + rows})


def ncg_corpus(folder, changes=None):
    write_files(folder / "chunking" / "0", NCG_FILES | (changes or {}))
    return folder
