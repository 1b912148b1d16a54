MATCH (node)<-[:SUPPORTS]-(quote:Evidence)-[:QUOTED_FROM]->(paper)
WHERE node.id = coalesce($id, node.id)
RETURN node.id AS fact, paper.file AS file, quote.page AS page, quote.text AS evidence,
       quote.context AS context
ORDER BY file, coalesce(page, 0), fact
