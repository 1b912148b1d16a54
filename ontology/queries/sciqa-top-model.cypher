MATCH (paper:Paper)-[:HAS_CONTRIBUTION]->()-[:HAS_BENCHMARK]->(benchmark)-[:HAS_DATASET]->(dataset)
WHERE toLower(dataset.label) = toLower(coalesce($dataset, dataset.label))
MATCH (benchmark)-[:HAS_RESULT]->(result)-[:HAS_METRIC]->(metric)
WHERE toLower(metric.label) = toLower(coalesce($metric, metric.label))
OPTIONAL MATCH (result)-[:ACHIEVED_BY]->(model)
WITH dataset, metric, max(result.score) AS score,
     collect({score: result.score, model: model.label, file: paper.file}) AS entries
UNWIND [entry IN entries WHERE entry.score = score] AS top
WITH DISTINCT dataset.label AS dataset_name, metric.label AS metric_name, score,
     top.model AS model_name, top.file AS file
RETURN dataset_name, metric_name, score, model_name, file
ORDER BY dataset_name, metric_name, file, coalesce(model_name, ''), score
