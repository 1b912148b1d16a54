// A contribution has a model only through a benchmark, so none need be asked for.
MATCH (contribution:Contribution)-[:HAS_MODEL]->(model)
WHERE toLower(model.label) = toLower(coalesce($model, model.label))
UNWIND coalesce(contribution.code, []) AS code
RETURN DISTINCT model.label AS model_name, code
ORDER BY model_name, code
