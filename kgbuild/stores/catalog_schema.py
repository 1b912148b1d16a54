"""The catalog's tables, and how their documents are encoded."""

from kgbuild.linked import LinkedMeasurement, LinkedPaper, Result
from kgbuild.stores.codec import Codec

PAPER = Codec[LinkedPaper](LinkedPaper)
MEASUREMENT = Codec[LinkedMeasurement](LinkedMeasurement)
RESULT = Codec[Result](Result)

# Documents stand apart from the columns that are searched, which keeps scans short.
SCHEMA = """
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE changes (
    kind TEXT, id TEXT, revision INTEGER, PRIMARY KEY (kind, id)
) WITHOUT ROWID;
CREATE INDEX changes_by_revision ON changes (revision);

CREATE TABLE papers (
    id TEXT PRIMARY KEY, file TEXT, title TEXT, authors TEXT, year INTEGER, doi TEXT,
    statements INTEGER, measurements INTEGER, results INTEGER, folded_title TEXT, search TEXT
);
CREATE TABLE documents (paper_id TEXT PRIMARY KEY, body BLOB);
CREATE TABLE aliases (paper_id TEXT, alias TEXT, PRIMARY KEY (paper_id, alias)) WITHOUT ROWID;
CREATE INDEX aliases_by_alias ON aliases (alias COLLATE NOCASE);
CREATE TABLE parts (id TEXT PRIMARY KEY, paper_id TEXT) WITHOUT ROWID;
CREATE TABLE problems (paper_id TEXT, file TEXT, kind TEXT, message TEXT);
CREATE INDEX problems_by_paper ON problems (paper_id);

CREATE TABLE entities (
    id TEXT PRIMARY KEY, key TEXT, kind TEXT, label TEXT, papers INTEGER, search TEXT
) WITHOUT ROWID;
CREATE INDEX entities_by_key ON entities (key);
CREATE TABLE mentions (
    paper_id TEXT, entity_id TEXT, count INTEGER, PRIMARY KEY (paper_id, entity_id)
) WITHOUT ROWID;
CREATE INDEX mentions_by_entity ON mentions (entity_id, count);
CREATE TABLE spellings (
    entity_id TEXT, label TEXT, papers INTEGER, PRIMARY KEY (entity_id, label)
) WITHOUT ROWID;
CREATE TABLE tokens (token TEXT, entity_id TEXT, PRIMARY KEY (token, entity_id)) WITHOUT ROWID;
CREATE TABLE matches (
    entity_id TEXT, other_id TEXT, PRIMARY KEY (entity_id, other_id)
) WITHOUT ROWID;

CREATE TABLE facts (number INTEGER PRIMARY KEY, paper_id TEXT, body BLOB);
CREATE INDEX facts_by_paper ON facts (paper_id);
CREATE TABLE measurements (
    number INTEGER PRIMARY KEY, paper_id TEXT, term TEXT, term_words TEXT, property_words TEXT,
    si_unit TEXT, low REAL, high REAL
);
CREATE TABLE measured (
    number INTEGER, entity_id TEXT, PRIMARY KEY (number, entity_id)
) WITHOUT ROWID;
CREATE INDEX measured_by_entity ON measured (entity_id);
CREATE TABLE results (
    number INTEGER PRIMARY KEY, paper_id TEXT, dataset TEXT, metric TEXT, model TEXT
);
CREATE INDEX results_by_dataset ON results (dataset)
"""
