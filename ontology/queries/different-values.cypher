MATCH (node)<-[:MEASURES]-(m:Measurement)-[:REPORTED_IN]->(paper)
WHERE m.value IS NOT NULL AND toLower(node.label) CONTAINS toLower(coalesce($entity, ''))
WITH node, m, paper, toLower(coalesce(m.property, '')) AS property,
     coalesce(m.si_unit, m.unit, '') AS unit, coalesce(m.si_value, m.value) AS value
WITH node, property, unit, count(DISTINCT paper) AS papers, min(value) AS least, max(value) AS most,
     collect({value: value, file: paper.file, id: m.id}) AS reports
WHERE papers > 1 AND least < most
UNWIND reports AS report
RETURN node.label AS measured, property, report.value AS value, unit, report.file AS file,
       report.id AS id
ORDER BY measured, property, unit, value, id
