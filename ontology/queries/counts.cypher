RETURN COUNT { MATCH (:Paper) } AS papers,
       COUNT { MATCH (:Statement) } AS statements,
       COUNT { MATCH (:Measurement) } AS measurements,
       COUNT { MATCH (:Result) } AS results,
       COUNT { MATCH (:Entity) } AS entities
