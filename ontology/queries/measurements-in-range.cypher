MATCH (m:Measurement)-[:REPORTED_IN]->(paper)
WHERE m.si_unit = coalesce($si_unit, m.si_unit)
  AND toLower(coalesce(m.property, '')) CONTAINS toLower(coalesce($property, ''))
  // An end that the measurement or the interval lacks is open.
  AND coalesce(coalesce(m.si_low, m.si_value) <= $high, true)
  AND coalesce(coalesce(m.si_high, m.si_value) >= $low, true)
RETURN m.id AS id, paper.file AS file, m.property AS measured_property, m.text AS quantity,
       m.si_value AS si_value, m.si_low AS si_low, m.si_high AS si_high, m.si_unit AS unit
ORDER BY unit, coalesce(si_value, si_low, si_high), id
