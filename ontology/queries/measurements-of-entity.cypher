MATCH (term:Term)-[:HAS_MEASUREMENT]->(m)-[:REPORTED_IN]->(paper)
OPTIONAL MATCH (m)-[:MEASURES]->(entity)
WITH term, m, paper, entity, toLower(coalesce($entity, '')) AS words
WHERE toLower(term.label) CONTAINS words OR toLower(entity.label) CONTAINS words
RETURN DISTINCT m.id AS id, paper.file AS file, term.label AS measured, m.property AS property,
       m.text AS quantity, m.si_value AS si_value, m.si_low AS si_low, m.si_high AS si_high,
       m.si_unit AS si_unit
ORDER BY measured, file, id
