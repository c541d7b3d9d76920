import { useState } from "react";
import {
  Box, Button, Card, CardActions, CardContent, CardHeader, Chip, FormControlLabel, Grid,
  IconButton, Rating, Slider, Stack, Switch, Typography,
} from "@mui/material";
import FavoriteIcon from "@mui/icons-material/Favorite";
import FavoriteBorderIcon from "@mui/icons-material/FavoriteBorder";
import { EQUIPMENT, toggled, useForm } from "./shared.jsx";

export default function Catalog({ notify }) {
  const { form, set, bind, tick } = useForm({ category: "All", limit: 200, stocked: false });
  const [liked, setLiked] = useState([]);
  const shown = EQUIPMENT.filter((item) => ["All", item.category].includes(form.category)
    && item.price <= form.limit && (item.stock || !form.stocked));
  return (
    <>
      <Stack direction="row" spacing={4} sx={{ alignItems: "center", mb: 2 }}>
        <Stack direction="row" spacing={1}>
          {["All", "Outdoor", "Audio & video", "Tools"].map((label) => (
            <Chip key={label} label={label} color={label === form.category ? "primary" : "default"}
              onClick={() => set("category", label)} />
          ))}
        </Stack>
        <Box sx={{ width: 240 }}>
          <Typography id="limit" variant="body2">Max price: ${form.limit}</Typography>
          <Slider aria-labelledby="limit" step={10} max={200} marks {...bind("limit")} />
        </Box>
        <FormControlLabel control={<Switch {...tick("stocked")} />} label="In stock only" />
      </Stack>
      <Grid container spacing={2}>
        {shown.map(({ name, category, price, stars, stock }) => (
          <Grid key={name} size={4}>
            <Card>
              <CardHeader title={name} subheader={category} action={
                <IconButton aria-label="add to favorites"
                  onClick={() => setLiked(toggled(liked, name))}>
                  {liked.includes(name) ? <FavoriteIcon color="error" /> : <FavoriteBorderIcon />}
                </IconButton>
              } />
              <CardContent sx={{ py: 0 }}>
                <Rating value={stars} readOnly />
                <Typography>${price} / day</Typography>
                <Typography variant="body2" color={stock ? "text.secondary" : "error"}>
                  {stock ? `${stock} available` : "Out of stock"}
                </Typography>
              </CardContent>
              <CardActions>
                <Button disabled={!stock} onClick={() => notify(`${name} reserved for 24 hours`)}>
                  Reserve
                </Button>
              </CardActions>
            </Card>
          </Grid>
        ))}
      </Grid>
      {shown.length === 0 && <Typography>No equipment matches your filters.</Typography>}
    </>
  );
}
