import { useState } from "react";
import {
  Alert, Button, Card, Col, Collapse, Descriptions, Flex, Form, Input, List, Progress, Rate, Row,
  Segmented, Statistic, Tabs, Tag, Timeline,
} from "antd";

const FIGURES = { Week: [10434, 12, 1], Month: [48210, 57, 4], Year: [512900, 688, 31] };

export function Dashboard() {
  const [period, setPeriod] = useState("Week");
  const [revenue, orders, returns] = FIGURES[period];
  return (
    <Flex vertical gap="middle">
      <Alert type="warning" showIcon closable message="The depot is closed on Friday for stocktaking." />
      <div><Segmented options={Object.keys(FIGURES)} value={period} onChange={setPeriod} /></div>
      <Row gutter={16}>
        <Col span={6}><Card><Statistic title="Revenue" prefix="$" value={revenue} /></Card></Col>
        <Col span={6}><Card><Statistic title="Orders placed" value={orders} /></Card></Col>
        <Col span={6}><Card><Statistic title="Returns" value={returns} /></Card></Col>
        <Col span={6}>
          <Card><Statistic title="On-time rate" value={96.4} precision={1} suffix="%" /></Card>
        </Col>
      </Row>
      <Row gutter={16}>
        <Col span={12}>
          <Card title="Storage in use" extra={<a href="#/catalog">More</a>}>
            Dry goods<Progress percent={72} />
            Cold room<Progress percent={45} />
          </Card>
        </Col>
        <Col span={12}>
          <Card title="Recent activity" extra={<a href="#/orders">More</a>}>
            <Timeline items={["SO-1012 delivered", "SO-1011 placed", "SO-1010 shipped"].map(
              (children) => ({ children }))} />
          </Card>
        </Col>
      </Row>
    </Flex>
  );
}

function Reviews() {
  const [form] = Form.useForm();
  const [reviews, setReviews] = useState([{ comment: "Two sacks arrived torn", quality: 2, speed: 3 }]);
  const post = (review) => { setReviews([review, ...reviews]); form.resetFields(); };
  return (
    <Row gutter={48}>
      <Col span={12}>
        <Form form={form} layout="vertical" onFinish={post}>
          <Form.Item label="Quality" name="quality"
            rules={[{ required: true, message: "Please rate the quality" }]}><Rate /></Form.Item>
          <Form.Item label="Delivery speed" name="speed"><Rate /></Form.Item>
          <Form.Item label="Comment" name="comment"><Input.TextArea showCount maxLength={100} /></Form.Item>
          <Button type="primary" htmlType="submit">Post review</Button>
        </Form>
      </Col>
      <Col span={12}>
        <List header={`Reviews so far: ${reviews.length}`} dataSource={reviews} renderItem={(review) => (
          <List.Item extra={<Rate disabled value={review.quality} />}>{review.comment}</List.Item>
        )} />
      </Col>
    </Row>
  );
}

export function Supplier() {
  const profile = (
    <Descriptions bordered column={2} items={[
      ["Contact", "Odo Fenwright"], ["Email", "odo@highfield.example"],
      ["Payment terms", "Net 30"], ["Lead time", "5 days"],
      ["Country", "Portugal"], ["Standing", <Tag color="green">Preferred</Tag>],
    ].map(([label, children]) => ({ key: label, label, children }))} />
  );
  return (
    <Card title="Highfield Roasters">
      <Tabs items={[
        { key: "profile", label: "Profile", children: profile },
        { key: "reviews", label: "Reviews", children: <Reviews /> },
        { key: "contracts", label: "Contracts", disabled: true },
      ]} />
    </Card>
  );
}

export function Help() {
  return (
    <Collapse defaultActiveKey={["When is the order cut-off?"]} items={[
      ["When is the order cut-off?", "Orders placed before 2 pm leave the same day."],
      ["How do returns work?", "Unopened cases can be returned within 14 days."],
      ["Who do I call about billing?", "Ring the accounts desk on extension 204."],
    ].map(([label, answer]) => ({ key: label, label, children: <p>{answer}</p> }))} />
  );
}
