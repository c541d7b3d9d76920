import { useState } from "react";
import { Breadcrumbs, Paper, Rating, Stack, Typography } from "@mui/material";
import { SimpleTreeView } from "@mui/x-tree-view/SimpleTreeView";
import { TreeItem } from "@mui/x-tree-view/TreeItem";

const FILES = {
  Contracts: { "Hire terms.pdf": "84 KB", "Damage waiver.pdf": "31 KB" },
  Manuals: {
    Power: { "Generator guide.pdf": "2.4 MB", "Cable chart.pdf": "120 KB" },
    Shelter: { "Tent assembly.pdf": "5.1 MB" },
  },
  Safety: { "Fire drill.pdf": "56 KB" },
};

const items = (folder, prefix) => Object.entries(folder).map(([name, inside]) => (
  <TreeItem key={name} itemId={prefix + name} label={name}>
    {typeof inside === "object" ? items(inside, `${prefix}${name}/`) : null}
  </TreeItem>
));

export default function Documents() {
  const [path, setPath] = useState([]);
  const [stars, setStars] = useState(null);
  const size = path.reduce((folder, name) => folder[name], FILES);
  const select = (_, id) => {
    setPath(id.split("/"));
    setStars(null);
  };
  return (
    <Stack direction="row" spacing={2}>
      <Paper sx={{ width: 300, minHeight: 380, p: 1 }}>
        <SimpleTreeView defaultExpandedItems={["Contracts"]} onSelectedItemsChange={select}>
          {items(FILES, "")}
        </SimpleTreeView>
      </Paper>
      <Paper sx={{ flex: 1, p: 2 }}>
        {typeof size === "string" ? (
          <Stack spacing={1} sx={{ alignItems: "start" }}>
            <Breadcrumbs aria-label="breadcrumb">
              {path.map((name) => <Typography key={name}>{name}</Typography>)}
            </Breadcrumbs>
            <Typography variant="h6">{path.at(-1)}</Typography>
            <Typography>Size: {size}</Typography>
            <Typography component="legend">How useful was this document?</Typography>
            <Rating name="useful" value={stars} onChange={(_, value) => setStars(value)} />
            {stars && <Typography variant="body2">Thanks for your feedback</Typography>}
          </Stack>
        ) : <Typography color="text.secondary">Select a file to see its details</Typography>}
      </Paper>
    </Stack>
  );
}
